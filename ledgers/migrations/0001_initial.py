import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Filing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_name", models.TextField()),
                ("mapping", models.TextField(blank=True)),
                ("fingerprint", models.CharField(db_index=True, max_length=64)),
                ("dataset", models.TextField()),
                ("period", models.TextField()),
                ("title", models.TextField()),
                ("publisher", models.TextField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("audit", "audit"),
                            ("state_filing", "state filing"),
                            ("survey", "survey"),
                            ("ledger", "ledger"),
                            ("reference", "reference"),
                            ("budget_book", "budget book"),
                            ("capital_plan", "capital plan"),
                            ("operations", "operations"),
                            ("community_survey", "community survey"),
                            ("attribution", "attribution"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("staged", "staged"),
                            ("published", "published"),
                            ("superseded", "superseded"),
                            ("rejected", "rejected"),
                        ],
                        default="staged",
                        max_length=12,
                    ),
                ),
                (
                    "layout",
                    models.CharField(
                        choices=[("lines", "lines"), ("table", "table"), ("pages", "pages")], max_length=8
                    ),
                ),
                ("member", models.TextField(blank=True)),
                ("measures", models.JSONField(default=list)),
                ("silence_is_zero", models.BooleanField(default=False)),
                ("fund_scope", models.TextField(blank=True)),
                ("only", models.JSONField(default=list)),
                ("aliases", models.JSONField(default=dict)),
                ("covers_from", models.DateField(null=True)),
                ("covers_to", models.DateField(null=True)),
                ("uploaded", models.BooleanField(default=False)),
                ("fictional", models.BooleanField(default=False)),
                ("rows_read", models.PositiveIntegerField(default=0)),
                ("record_count", models.PositiveIntegerField(default=0)),
                ("skipped", models.JSONField(default=list)),
                ("totals", models.JSONField(default=dict)),
                ("staged_at", models.DateTimeField(auto_now_add=True)),
                ("published_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="LinkDecision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entity", models.CharField(max_length=200)),
                ("other", models.CharField(max_length=200)),
                ("same", models.BooleanField()),
                ("reviewer", models.TextField()),
                ("decided_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Linking",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("draft", "Draft"), ("settling", "Settling"), ("done", "Done")],
                        db_index=True,
                        default="draft",
                        max_length=10,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Place",
            fields=[
                ("id", models.CharField(max_length=7, primary_key=True, serialize=False)),
                ("name", models.TextField()),
                ("form", models.TextField(blank=True)),
                ("key", models.TextField(db_index=True)),
                ("state", models.CharField(max_length=2)),
                ("county", models.TextField(blank=True)),
                ("population", models.BigIntegerField(null=True)),
                ("square_miles", models.FloatField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                ("key", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("title", models.TextField()),
                ("publisher", models.TextField()),
                ("url", models.TextField(blank=True)),
                ("chip", models.TextField()),
                ("cautions", models.JSONField(default=list)),
                ("tried", models.BooleanField(default=True)),
                ("enabled", models.BooleanField(default=False)),
                ("refresh_hours", models.PositiveIntegerField(null=True)),
                ("freshness_days", models.PositiveIntegerField(null=True)),
                ("last_fetch_at", models.DateTimeField(null=True)),
                ("last_success_at", models.DateTimeField(null=True)),
                ("last_error", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="StoredFile",
            fields=[
                ("sha256", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("size", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Agency",
            fields=[
                ("name", models.TextField()),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("state", "state"),
                            ("county", "county"),
                            ("municipality", "municipality"),
                            ("township", "township"),
                            ("special_district", "special district"),
                            ("school_district", "school district"),
                            ("library", "library"),
                            ("other", "other"),
                        ],
                        max_length=20,
                    ),
                ),
                ("subtype", models.TextField(blank=True)),
                ("state", models.CharField(blank=True, max_length=2)),
                ("county", models.TextField(blank=True)),
                ("county_fips", models.CharField(blank=True, max_length=3)),
                ("place_fips", models.CharField(blank=True, max_length=5)),
                ("city", models.TextField(blank=True)),
                ("population", models.BigIntegerField(null=True)),
                ("year_end", models.CharField(blank=True, max_length=5)),
                ("linking", models.BigIntegerField(db_default=0, editable=False)),
                ("id", models.CharField(max_length=200, primary_key=True, serialize=False)),
            ],
            options={
                "verbose_name_plural": "agencies",
                "indexes": [models.Index(fields=["state", "type"], name="ledgers_age_state_dcc899_idx")],
            },
        ),
        migrations.CreateModel(
            name="AgencyName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("linking", models.BigIntegerField(db_default=0, editable=False)),
                ("key", models.TextField(db_index=True)),
                (
                    "agency",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="names", to="ledgers.agency"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DoubtfulPair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entity", models.CharField(max_length=200)),
                ("other", models.CharField(max_length=200)),
                ("reason", models.TextField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("entity", "other"), name="one_doubt_a_pair")],
            },
        ),
        migrations.CreateModel(
            name="Entity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("linking", models.BigIntegerField(db_default=0, editable=False)),
                ("key", models.CharField(max_length=200, unique=True)),
                ("linked_by", models.CharField(blank=True, max_length=20)),
                (
                    "agency",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entities",
                        to="ledgers.agency",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entities",
            },
        ),
        migrations.CreateModel(
            name="EntityYear",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fiscal_year", models.SmallIntegerField()),
                ("source_year", models.SmallIntegerField()),
                ("starts", models.DateField(null=True)),
                ("ends", models.DateField(null=True)),
                ("as_of", models.DateField(null=True)),
                ("partial", models.BooleanField(default=False)),
                ("population", models.BigIntegerField(null=True)),
                ("enrolment", models.IntegerField(null=True)),
                ("subtype", models.TextField(blank=True)),
                ("unranked", models.TextField(blank=True)),
                ("hold", models.TextField(blank=True)),
                (
                    "entity",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="years",
                        to="ledgers.entity",
                    ),
                ),
                (
                    "filing",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="years",
                        to="ledgers.filing",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Identifier",
            fields=[
                ("linking", models.BigIntegerField(db_default=0, editable=False)),
                ("key", models.CharField(max_length=200, primary_key=True, serialize=False)),
                (
                    "agency",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="identifiers",
                        to="ledgers.agency",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Label",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("authorized", "authorized"),
                            ("obligated", "obligated"),
                            ("disbursed", "disbursed"),
                            ("received", "received"),
                        ],
                        max_length=10,
                    ),
                ),
                ("basis", models.TextField(blank=True)),
                ("code", models.TextField(blank=True)),
                ("department", models.TextField(blank=True)),
                ("fund", models.TextField(blank=True)),
                ("program", models.TextField(blank=True)),
                ("category", models.TextField(blank=True)),
                ("account", models.TextField(blank=True)),
                ("recipient", models.TextField(blank=True)),
                ("payer", models.TextField(blank=True)),
                ("description", models.TextField(blank=True)),
                ("memo", models.BooleanField(default=False)),
                ("open_balance", models.BooleanField(default=False)),
                ("allocation", models.BooleanField(default=False)),
                ("sheet", models.TextField(blank=True)),
                ("column", models.TextField(blank=True)),
                ("column_number", models.SmallIntegerField(default=0)),
                ("multiplier", models.FloatField(default=1)),
                (
                    "filing",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="labels",
                        to="ledgers.filing",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LabelMeasure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "measure",
                    models.CharField(
                        choices=[
                            ("total_revenue", "total revenue"),
                            ("operating_revenue", "operating revenue"),
                            ("property_tax", "property tax"),
                            ("charges", "charges"),
                            ("total_expenditure", "total expenditure"),
                            ("operating_expenditure", "operating expenditure"),
                            ("capital_outlay", "capital outlay"),
                            ("interest", "interest"),
                            ("principal", "principal"),
                            ("other_debt_service", "other debt service"),
                            ("debt_service", "debt service"),
                            ("long_debt_opening", "long debt opening"),
                            ("long_debt_closing", "long debt closing"),
                            ("short_debt_opening", "short debt opening"),
                            ("short_debt_closing", "short debt closing"),
                            ("debt_issued", "debt issued"),
                            ("unassigned_balance", "unassigned balance"),
                            ("unrestricted_balance", "unrestricted balance"),
                            ("general_fund_expenditure", "general fund expenditure"),
                            ("instruction", "instruction"),
                            ("school_current_expenditure", "school current expenditure"),
                            ("bond_funded_capital", "bond funded capital"),
                        ],
                        max_length=30,
                    ),
                ),
                (
                    "label",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="measures",
                        to="ledgers.label",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Listing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("state", "state"),
                            ("county", "county"),
                            ("municipality", "municipality"),
                            ("township", "township"),
                            ("special_district", "special district"),
                            ("school_district", "school district"),
                            ("library", "library"),
                            ("other", "other"),
                        ],
                        max_length=20,
                    ),
                ),
                ("subtype", models.TextField(blank=True)),
                ("state", models.CharField(blank=True, max_length=2)),
                ("county", models.TextField(blank=True)),
                ("county_fips", models.CharField(blank=True, max_length=3)),
                ("place_fips", models.CharField(blank=True, max_length=5)),
                ("city", models.TextField(blank=True)),
                ("population", models.BigIntegerField(null=True)),
                ("year_end", models.CharField(blank=True, max_length=5)),
                ("identifiers", models.JSONField(null=True)),
                ("aliases", models.JSONField(null=True)),
                ("borrowed", models.BooleanField(default=False)),
                (
                    "entity",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="listings",
                        to="ledgers.entity",
                    ),
                ),
                (
                    "filing",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="listings",
                        to="ledgers.filing",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Metric",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("value", models.FloatField(null=True)),
                ("position", models.IntegerField()),
                ("sheet", models.TextField(blank=True)),
                ("column", models.TextField(blank=True)),
                ("column_number", models.SmallIntegerField(default=0)),
                ("imputed", models.BooleanField(default=False)),
                (
                    "year",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="metrics",
                        to="ledgers.entityyear",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Overlap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.CharField(db_index=True, max_length=7)),
                ("place_name", models.TextField()),
                ("square_miles", models.FloatField()),
                ("position", models.IntegerField()),
                (
                    "entity",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="overlaps",
                        to="ledgers.entity",
                    ),
                ),
                (
                    "filing",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="overlaps",
                        to="ledgers.filing",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cents", models.BigIntegerField()),
                ("position", models.IntegerField()),
                ("imputed", models.BooleanField()),
                ("day", models.DateField(null=True)),
                ("detail", models.JSONField(null=True)),
                (
                    "label",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="records",
                        to="ledgers.label",
                    ),
                ),
                (
                    "year",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="records",
                        to="ledgers.entityyear",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Service",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("municipality", "municipality"),
                            ("township", "township"),
                            ("county", "county"),
                            ("school_district", "school district"),
                            ("library", "library"),
                            ("special_district", "special district"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "known_by",
                    models.CharField(
                        choices=[
                            ("place_code", "place code"),
                            ("own_name", "own name"),
                            ("county_code", "county code"),
                            ("library_county", "library county"),
                            ("school_county", "school county"),
                            ("boundary", "boundary"),
                            ("address", "address"),
                            ("countywide", "countywide"),
                            ("namesake", "namesake"),
                        ],
                        max_length=20,
                    ),
                ),
                ("share", models.FloatField(null=True)),
                ("home", models.BooleanField()),
                (
                    "agency",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="services",
                        to="ledgers.agency",
                    ),
                ),
                (
                    "place",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="services",
                        to="ledgers.place",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SingleAudit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("report_id", models.TextField()),
                ("audit_year", models.SmallIntegerField()),
                ("fiscal_year_end", models.DateField(null=True)),
                ("accepted", models.DateField(null=True)),
                ("going_concern", models.BooleanField(null=True)),
                ("material_weakness", models.BooleanField(null=True)),
                ("significant_deficiency", models.BooleanField(null=True)),
                ("opinion", models.TextField(blank=True)),
                ("federal_cents", models.BigIntegerField(null=True)),
                ("position", models.IntegerField()),
                (
                    "entity",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="single_audits",
                        to="ledgers.entity",
                    ),
                ),
                (
                    "filing",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="single_audits",
                        to="ledgers.filing",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="filing",
            name="source",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="filings", to="ledgers.source"
            ),
        ),
        migrations.CreateModel(
            name="Download",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.TextField(unique=True)),
                ("etag", models.TextField(blank=True)),
                ("last_modified", models.TextField(blank=True)),
                ("sha256", models.CharField(blank=True, max_length=64)),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="downloads",
                        to="ledgers.source",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="filing",
            name="file",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="filings", to="ledgers.storedfile"
            ),
        ),
        migrations.AddConstraint(
            model_name="filing",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "published")),
                fields=("source", "dataset", "period"),
                name="one_published_filing_a_period",
            ),
        ),
        migrations.AddConstraint(
            model_name="filing",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("published_at__isnull", False), ("status__in", ["staged", "rejected"]), _connector="OR"
                ),
                name="published_filing_has_a_time",
            ),
        ),
    ]

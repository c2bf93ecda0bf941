import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("ledgers", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Cohort",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.TextField(blank=True)),
                ("state", models.CharField(blank=True, max_length=2)),
                ("quintile", models.SmallIntegerField()),
                ("smallest", models.FloatField(null=True)),
                ("largest", models.FloatField(null=True)),
                ("spreads", models.JSONField()),
                ("revenue_mean", models.FloatField(null=True)),
                ("revenue_deviation", models.FloatField(null=True)),
                ("debt_p90", models.FloatField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mark", models.CharField(max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="Discovery",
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
                        choices=[
                            ("staged", "staged"),
                            ("published", "published"),
                            ("superseded", "superseded"),
                        ],
                        default="staged",
                        max_length=12,
                    ),
                ),
                ("started_at", models.DateTimeField()),
            ],
            options={
                "verbose_name_plural": "discoveries",
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "published")),
                        fields=("status",),
                        name="one_published_discovery",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Grade",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fiscal_year", models.SmallIntegerField()),
                ("inputs", models.JSONField()),
                ("origins", models.JSONField(null=True)),
                ("note", models.TextField(blank=True)),
                ("restated", models.BooleanField(default=False)),
                ("kind", models.TextField(blank=True)),
                ("state", models.CharField(blank=True, max_length=2)),
                ("size", models.FloatField(null=True)),
                ("quintile", models.SmallIntegerField(null=True)),
                ("ratios", models.JSONField()),
                ("standings", models.JSONField(null=True)),
                ("letter", models.CharField(blank=True, max_length=1)),
                ("percentile", models.FloatField(null=True)),
                ("band_low", models.FloatField(null=True)),
                ("band_high", models.FloatField(null=True)),
                ("score", models.FloatField(null=True)),
                ("points", models.FloatField()),
                ("provisional", models.BooleanField()),
                ("tier", models.CharField(max_length=1)),
                ("refusal", models.CharField(blank=True, max_length=20)),
                ("total_revenue", models.BigIntegerField(null=True)),
                ("operating_revenue", models.BigIntegerField(null=True)),
                ("property_tax", models.BigIntegerField(null=True)),
                ("operating_expenditure", models.BigIntegerField(null=True)),
                ("capital_outlay", models.BigIntegerField(null=True)),
                ("debt_issued", models.BigIntegerField(null=True)),
                ("unassigned_balance", models.BigIntegerField(null=True)),
                ("unrestricted_balance", models.BigIntegerField(null=True)),
                ("general_fund_expenditure", models.BigIntegerField(null=True)),
                ("debt_service", models.BigIntegerField(null=True)),
                ("population", models.BigIntegerField(null=True)),
                ("doubts", models.TextField(blank=True)),
                ("suspect", models.BooleanField()),
                (
                    "cohort",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="cohorts.cohort",
                    ),
                ),
                (
                    "entity",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="grades",
                        to="ledgers.entity",
                    ),
                ),
                (
                    "year",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="ledgers.entityyear",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LeadGrade",
            fields=[
                (
                    "agency",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="lead",
                        serialize=False,
                        to="ledgers.agency",
                    ),
                ),
                ("fiscal_year", models.SmallIntegerField()),
                ("letter", models.CharField(blank=True, max_length=1)),
                ("percentile", models.FloatField(null=True)),
                ("provisional", models.BooleanField()),
                ("operating_expenditure", models.BigIntegerField(null=True)),
                (
                    "grade",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="cohorts.grade",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="ledgers.source",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LetterChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("earlier_letter", models.CharField(blank=True, max_length=1)),
                ("earlier_year", models.SmallIntegerField(null=True)),
                ("letter", models.CharField(blank=True, max_length=1)),
                ("fiscal_year", models.SmallIntegerField(null=True)),
                (
                    "entity",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="ledgers.entity",
                    ),
                ),
                (
                    "grade",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="cohorts.grade",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("year", models.SmallIntegerField()),
                ("uploader", models.CharField(blank=True, max_length=200)),
                ("own_keys", models.JSONField(default=list)),
                ("precedence", models.SmallIntegerField()),
                ("scorecard", models.CharField(max_length=20)),
                ("supplied", models.JSONField(default=list)),
                ("fund_scope", models.TextField(blank=True)),
                ("state", models.CharField(blank=True, max_length=2)),
                ("method_version", models.CharField(max_length=10)),
                ("fingerprint", models.CharField(max_length=64)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("staged", "staged"),
                            ("published", "published"),
                            ("superseded", "superseded"),
                        ],
                        default="staged",
                        max_length=12,
                    ),
                ),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("published_at", models.DateTimeField(null=True)),
                (
                    "pool_run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="cohorts.run",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="ledgers.source"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="grade",
            name="run",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="grades",
                to="cohorts.run",
            ),
        ),
        migrations.AddField(
            model_name="cohort",
            name="run",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="cohorts",
                to="cohorts.run",
            ),
        ),
        migrations.CreateModel(
            name="Examination",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tested", models.JSONField()),
                (
                    "discovery",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="cohorts.discovery",
                    ),
                ),
                (
                    "entity",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="ledgers.entity",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["discovery", "entity"], name="examination_of_entity")],
            },
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=20)),
                ("pattern", models.CharField(max_length=30)),
                (
                    "severity",
                    models.CharField(
                        choices=[("watch", "watch"), ("alert", "alert"), ("remark", "remark")], max_length=6
                    ),
                ),
                ("fiscal_year", models.SmallIntegerField()),
                ("operands", models.JSONField()),
                ("unapproved", models.BooleanField(default=False)),
                ("first_seen", models.DateTimeField()),
                ("last_seen", models.DateTimeField()),
                ("lapsed", models.BooleanField(default=False)),
                (
                    "discovery",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="findings",
                        to="cohorts.discovery",
                    ),
                ),
                (
                    "entity",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="findings",
                        to="ledgers.entity",
                    ),
                ),
                (
                    "filing",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="ledgers.filing",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="ledgers.source",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["discovery", "entity"], name="finding_of_entity"),
                    models.Index(fields=["discovery", "key"], name="finding_by_key"),
                    models.Index(
                        fields=["discovery", "-first_seen", "-fiscal_year", "severity", "key"],
                        name="finding_newest",
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "published")),
                fields=("source", "year", "uploader"),
                name="one_published_run_a_year",
            ),
        ),
        migrations.AddIndex(
            model_name="grade",
            index=models.Index(fields=["run", "kind", "state", "quintile"], name="grade_cohort_members"),
        ),
    ]

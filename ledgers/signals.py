"""What the ledger tells the layers above it, which it may not import."""

from django.dispatch import Signal

# Sent inside the transaction that publishes the first real data, before the sample's rows are deleted.
dropping_sample = Signal()

# Sent inside the transaction that created, merged, split or renamed agencies.
agencies_relinked = Signal()

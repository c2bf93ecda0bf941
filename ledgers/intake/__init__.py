"""From a file to the public record: stored by hash, parsed, staged, checked, published."""

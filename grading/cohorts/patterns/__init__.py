"""The eight discovery patterns. Each is one SQL file, and nothing else makes a finding."""

"""The rules, as pure functions: a claim and the evidence go in, and a finding comes out."""

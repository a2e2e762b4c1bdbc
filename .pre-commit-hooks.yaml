# The first two hooks build slidec, and need Rust 1.95 or later.
# Each process takes every core, so pre-commit must not start several.
- id: slidec-check
  name: slidec check
  description: Prove each sliding puzzle solvable, test its expectations and solutions, and refuse a duplicate
  entry: slidec check --quiet --against-tracked --deny-duplicates
  language: rust
  files: (?i)\.slide$
  require_serial: true

- id: slidec-fmt
  name: slidec fmt
  description: Format .slide files in the standard layout
  entry: slidec fmt
  language: rust
  files: (?i)\.slide$
  require_serial: true

- id: slidec-check-installed
  name: slidec check
  description: As slidec-check, with the slidec that is on PATH
  entry: slidec check --quiet --against-tracked --deny-duplicates
  language: system
  files: (?i)\.slide$
  require_serial: true

- id: slidec-fmt-installed
  name: slidec fmt
  description: As slidec-fmt, with the slidec that is on PATH
  entry: slidec fmt
  language: system
  files: (?i)\.slide$
  require_serial: true

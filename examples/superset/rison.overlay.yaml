overlay: 1.0.0
info: { title: Send q as Rison, version: 1.0.0 }
actions:
  # Superset's document says JSON, but it decodes a JSON q twice, which spoils a filter such as "C++" or "R&D".
  - target: $.paths.*.*.parameters[?@.name == 'q'].content
    update: { application/rison: {} }

[
  (class_declaration)
  (interface_declaration)
  (enum_declaration)
  (record_declaration)
  (annotation_type_declaration)
  (method_declaration)
  (constructor_declaration)
  (compact_constructor_declaration)
  (formal_parameter)
  (spread_parameter)
  (catch_formal_parameter)
  (field_declaration)
  (constant_declaration)
  (enum_constant)
  (local_variable_declaration)
  (enhanced_for_statement)
  (resource)
  (instanceof_expression)
  (type_pattern)
  (record_pattern_component)
  (lambda_expression)
  (static_initializer)
  (object_creation_expression)
] @declaration

[(method_invocation) (object_creation_expression)] @call

[(package_declaration) (import_declaration)] @import

[(line_comment) (block_comment)] @comment
(string_literal) @string

[
  (struct_definition)
  (abstract_definition)
  (primitive_definition)
  (function_definition)
  (macro_definition)
  (assignment)
  (named_field)
  (for_binding)
] @declaration

(call_expression) @call

[(module_definition) (using_statement) (import_statement)] @import

[(line_comment) (block_comment)] @comment
(source_file (string_literal) @docstring)
(module_definition (string_literal) @docstring)
(content) @string

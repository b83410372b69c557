[
  (class_definition)
  (function_definition)
  (lambda)
  (assignment)
  (named_expression)
  (for_statement)
  (for_in_clause)
  (as_pattern)
] @declaration

(call) @call

[(import_statement) (import_from_statement)] @import

(comment) @comment
(expression_statement . (string) @docstring .)
(string_content) @string

(type (string (string_content) @quoted_type))
(generic_type
  (identifier) @generic
  (type_parameter (type (string (string_content) @quoted_value)))
  (#match? @generic "^(Literal|Annotated)$"))

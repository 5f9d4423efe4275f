"""Physics that a study can declare: identities between its fields, and limits on them."""

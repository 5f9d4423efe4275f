"""The record files, which hold what each paper said, and the records that follow from them."""

"""The commands of `catalit`: options in, one library call, text out."""

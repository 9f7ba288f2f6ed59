"""Each command's options and help. Its work is in the module of the same name in `cli/work`."""

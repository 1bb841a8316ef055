"""The public Python functions and `Table`, which `domain` exports."""

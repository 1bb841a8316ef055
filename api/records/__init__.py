"""The stored format. Records written by any release must open in every later one."""

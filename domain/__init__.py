"""The rules of Yahtzee, with no HTTP, store or clock."""

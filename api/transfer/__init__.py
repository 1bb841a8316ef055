"""`yahtzee-server export` and `import`: copying games out of a store, and into one."""

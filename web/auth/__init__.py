"""Who may do what: the PIN, the roles, and where a request comes from."""

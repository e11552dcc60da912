"""What an operator may do to a running host. `table` lists it all."""

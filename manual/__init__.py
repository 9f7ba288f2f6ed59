"""What the manual has that is made from the code, and the hook that builds it as a site."""

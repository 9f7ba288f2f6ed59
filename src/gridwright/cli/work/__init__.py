"""What the commands do. These import the library, so they are loaded only when a command runs."""

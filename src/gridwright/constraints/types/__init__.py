"""One file for each rule or close kin. The registry loads every file here."""

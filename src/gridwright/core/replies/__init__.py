"""Finding the answer in a reply: any text that a person or a language model wrote."""

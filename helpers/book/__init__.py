"""Making the book: what runs before Quarto, in each chapter's first cell, and after."""

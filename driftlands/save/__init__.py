"""The save as a document: its envelope, its tables, and how they meet the content of today."""

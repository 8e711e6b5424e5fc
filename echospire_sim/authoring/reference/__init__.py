"""What describes the content language: JSON Schemas, the glossary, and what each field means."""

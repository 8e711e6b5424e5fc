"""What describes the content language: JSON Schemas, the glossary and the manual's reference."""

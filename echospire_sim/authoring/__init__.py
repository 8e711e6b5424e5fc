"""What changes or describes a pack: sheets, edits in place, differences, new packs and the reference."""

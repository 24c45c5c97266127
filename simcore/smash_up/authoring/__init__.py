"""Users' faction files: their format, reading them, and saying in English what they mean."""

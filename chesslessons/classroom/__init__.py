"""The work folder, progress, backups, handing in and grading."""

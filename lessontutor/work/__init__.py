"""The learner's work folder: the record of passes, backups and upgrades."""

"""Each menu and form, written once. A flow asks through an Asker, which a front end supplies."""

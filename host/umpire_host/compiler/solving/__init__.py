"""Works out exact chances, for `umpire odds` and for the tables behind a form's `chance`."""

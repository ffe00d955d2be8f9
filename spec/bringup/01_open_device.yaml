about: The device opens.
builtin: open_device

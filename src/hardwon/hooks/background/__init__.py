"""The processes that a hook starts. They load the whole product, which a hook has no time for."""

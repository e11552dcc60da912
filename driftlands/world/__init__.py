"""A world's data: what goes in (`inputs`, `commands`, `proposals`), what it holds (`entries` in
`tables`, read through `view`), and what comes out
(`rows`, `outcomes`, `snapshot`, `journal`)."""

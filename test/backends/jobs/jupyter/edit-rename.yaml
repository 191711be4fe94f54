name: rename some files of a folder
ask: In the folder drafts, rename each .txt file so that it ends in .md.
setup: |
  const save = (path, body) => api['PUT /api/contents/{path}']({ path, body })
  await save('drafts', { type: 'directory' })
  for (const name of ['a b.txt', 'txt.csv', '计划.txt'])
    await save(`drafts/${name}`, { type: 'file', format: 'text', content: name })
solution: |
  for (const { path } of (await api['GET /api/contents/{path}']({ path: 'drafts' })).content)
    if (path.endsWith('.txt'))
      await api['PATCH /api/contents/{path}']({ path, body: { path: path.replace(/txt$/, 'md') } })
writes: { "PATCH /api/contents/{path}": 2 }
check: |
  const { content } = await api['GET /api/contents/{path}']({ path: 'drafts' })
  return content.map(({ name }) => name).sort().join() === 'a b.md,txt.csv,计划.md'

name: count files by their ending
ask: How many Markdown files are in the folder notes?
solution: |
  const { content } = await api['GET /api/contents/{path}']({ path: 'notes' })
  return content.filter(({ name }) => name.endsWith('.md')).length
writes: {}
check: |
  return Number(answer) === 10

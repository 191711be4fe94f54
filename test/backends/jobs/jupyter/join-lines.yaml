name: read each file of a folder
ask: How many lines do the Markdown files in the folder notes have in all?
solution: |
  const read = async (path) => (await api['GET /api/contents/{path}']({ path })).content
  const files = (await read('notes')).filter(({ name }) => name.endsWith('.md'))
  const texts = await Promise.all(files.map(({ path }) => read(path)))
  return texts.join('').split('\n').length - 1
writes: {}
check: |
  return Number(answer) === 135

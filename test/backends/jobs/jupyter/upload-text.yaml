name: save a text as a file
ask: Save a file 待办.txt in the top folder, with just the text "买牛奶".
solution: |
  await api['PUT /api/contents/{path}']({ path: '待办.txt', body: { type: 'file', format: 'text', content: '买牛奶' } })
writes: { "PUT /api/contents/{path}": 1 }
check: |
  return (await api['GET /api/contents/{path}']({ path: '待办.txt' })).content.trim() === '买牛奶'

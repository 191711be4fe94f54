name: upload a document
ask: Upload the file contract.txt as a document, with the title 采购合同.
solution: |
  await api.documentsCreate({ body: { title: '采购合同', file: { $file: 'contract.txt' } } })
writes: { documentsCreate: 1 }
check: |
  return (await api.documentsList.all({})).some(({ title, file }) => title === '采购合同' && /contract.*\.txt$/.test(file))

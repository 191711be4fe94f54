name: attach a file to an issue that a title names
ask: Attach crash.txt to the issue "问题 41" in acme/app.
solution: |
  const app = { owner: 'acme', repo: 'app' }
  const { number } = (await api.issueListIssues.all(app)).find(({ title }) => title === '问题 41')
  await api.issueCreateIssueAttachment({ ...app, index: number, body: { attachment: { $file: 'crash.txt' } } })
writes: { issueCreateIssueAttachment: 1 }
check: |
  const app = { owner: 'acme', repo: 'app' }
  const [file] = await api.issueListIssueAttachments({ ...app, index: 42 })
  return file?.name === 'crash.txt' && file.size === 32

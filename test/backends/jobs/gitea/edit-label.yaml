name: add a label and keep the others
ask: In acme/app, add the label label7 to the open issues by u2 that have label1.
solution: |
  const app = { owner: 'acme', repo: 'app' }
  for (const { number } of await api.issueListIssues.all({ ...app, created_by: 'u2', labels: 'label1' }))
    await api.issueAddLabel({ ...app, index: number, body: { labels: ['label7'] } })
check: |
  const app = { owner: 'acme', repo: 'app' }
  const issues = await api.issueListIssues.all({ ...app, state: 'all', labels: 'label7' })
  const numbers = issues.map(({ number }) => number).sort((a, b) => a - b)
  return numbers.join() === '3,27,39,51,63' && issues.every(({ labels }) => labels.length === 3)

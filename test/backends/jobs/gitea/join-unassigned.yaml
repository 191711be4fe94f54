name: find labelled issues that nobody has
ask: Which open issues in acme/app have the label label1 and no assignee? List their numbers.
solution: |
  const app = { owner: 'acme', repo: 'app' }
  const issues = await api.issueListIssues.all({ ...app, labels: 'label1' })
  return issues.filter(({ assignees }) => !assignees?.length).map(({ number }) => number)
writes: {}
check: |
  return answer.map(Number).sort((a, b) => a - b).join() === '3,9,12,21,24,27,33,36,39,48,51,57,63'

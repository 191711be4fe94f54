name: count an author's open issues
ask: How many of the open issues in acme/app did u1 write?
solution: |
  const app = { owner: 'acme', repo: 'app' }
  return (await api.issueListIssues.all({ ...app, type: 'issues', created_by: 'u1' })).length
writes: {}
check: |
  return Number(answer) === 13

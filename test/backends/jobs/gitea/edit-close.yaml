name: close a milestone's assigned issues
ask: In acme/app, close the open issues of the milestone m1 that have an assignee.
solution: |
  const app = { owner: 'acme', repo: 'app' }
  for (const { number, assignees } of await api.issueListIssues.all({ ...app, milestones: 'm1' }))
    if (assignees?.length) await api.issueEditIssue({ ...app, index: number, body: { state: 'closed' } })
writes: { issueEditIssue: 5 }
check: |
  const app = { owner: 'acme', repo: 'app' }
  const closed = await api.issueListIssues.all({ ...app, state: 'closed' })
  // The seed closes every fifth issue.
  return closed.map(({ number }) => number).filter((n) => n % 5).sort((a, b) => a - b).join() === '2,14,26,38,62'

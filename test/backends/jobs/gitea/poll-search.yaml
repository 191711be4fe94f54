name: wait until the search finds a new issue
ask: >-
  Open an issue "Zeppelin export hangs" in acme/repo3. Wait until a search for "Zeppelin" finds it, and give me its
  number.
solution: |
  const repo = { owner: 'acme', repo: 'repo3' }
  await api.issueCreateIssue({ ...repo, body: { title: 'Zeppelin export hangs' } })
  for (;;) {
    const [found] = await api.issueListIssues({ ...repo, q: 'Zeppelin' })
    if (found) return found.number
    await new Promise((resolve) => setTimeout(resolve, 500))
  }
writes: { issueCreateIssue: 1 }
check: |
  const [found] = await api.issueListIssues({ owner: 'acme', repo: 'repo3', q: 'Zeppelin' })
  return found?.title === 'Zeppelin export hangs' && found.number === Number(answer)

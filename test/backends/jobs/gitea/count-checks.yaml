name: list the failing checks
ask: Which status checks fail on the main branch of acme/app? List their names.
solution: |
  const app = { owner: 'acme', repo: 'app' }
  const checks = await api.repoListStatusesByRef.all({ ...app, ref: 'main' })
  return checks.filter(({ status }) => status === 'failure').map(({ context }) => context)
writes: {}
check: |
  return answer.toSorted().join() === 'check0,check16,check24,check32,check8'

name: list the commits of a day in Shanghai
ask: Which commits on main in acme/app were made on 4 March 2026, Shanghai time? List their messages.
solution: |
  const app = { owner: 'acme', repo: 'app' }
  const toDay = (time) => new Date(time).toLocaleDateString('en-CA', { timeZone: 'Asia/Shanghai' })
  const commits = await api.repoGetAllCommits.all({ ...app, sha: 'main', stat: false, files: false })
  return commits.filter(({ commit }) => toDay(commit.committer.date) === '2026-03-04').map(({ commit }) => commit.message)
writes: {}
check: |
  return answer.map((text) => text.trim()).sort().join() === 'Change 13,Change 14,Change 15,Change 16,Change 17'

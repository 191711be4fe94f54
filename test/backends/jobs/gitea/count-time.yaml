name: add up tracked time
ask: How many seconds have been tracked on issue 1 of acme/app?
solution: |
  const app = { owner: 'acme', repo: 'app' }
  return (await api.issueTrackedTimes.all({ ...app, index: 1 })).reduce((sum, { time }) => sum + time, 0)
writes: {}
check: |
  return Number(answer) === 2508

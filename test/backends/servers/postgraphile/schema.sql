create type status as enum ('open', 'done');
create table people (id serial primary key, name text not null, email text unique);
create table tasks (
  id serial primary key,
  tenant text not null default 'acme',
  title text not null check (title <> ''),
  status status not null default 'open',
  details jsonb,
  due date,
  owner_id int references people
);

insert into people (name, email) values ('Ada', 'ada@example.com'), ('Erin', 'erin@example.com');
insert into tasks (tenant, title, owner_id)
select case when n % 5 = 0 then 'other' else 'acme' end, 'Task ' || n, case when n > 10 then 1 + n % 2 end
from generate_series(1, 250) n;

select 'r1' as reader union all select 'r1'

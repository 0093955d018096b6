with links as (
    select * from {{ source('clicks', 'click_links') }}
)

select
    firsts.collection,
    firsts.prev_id,
    lasts.curr_id,
    max(least(firsts.n, lasts.n)) as n
from links as firsts
inner join links as lasts on firsts.curr_id = lasts.prev_id
where firsts.step = 'first' and lasts.step = 'last' and firsts.prev_id <> lasts.curr_id
group by firsts.collection, firsts.prev_id, lasts.curr_id

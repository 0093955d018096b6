{#
    A path is A -> C -> D -> B, through four different articles. Listing every path would multiply the links
    of a hub, so a middle link is first merged with whichever of its two sides has fewer links, and only the
    best way across goes on. The runner-up goes with it, for the one far end that the best way passes through.
#}

with links as (
    select * from {{ source('clicks', 'click_links') }}
),

firsts as (
    select
        prev_id as a,
        curr_id as c,
        n
    from links
    where step = 'first'
),

lasts as (
    select
        prev_id as d,
        curr_id as b,
        n
    from links
    where step = 'last'
),

ways_in as (
    select
        c,
        count(*) as ways
    from firsts
    group by c
),

ways_out as (
    select
        d,
        count(*) as ways
    from lasts
    group by d
),

middles as (
    select
        links.collection,
        ways_in.c,
        ways_out.d,
        links.n,
        ways_in.ways <= ways_out.ways as joins_first
    from links
    inner join ways_in on links.prev_id = ways_in.c
    inner join ways_out on links.curr_id = ways_out.d
    where links.step = 'middle'
),

heads as (
    select
        middles.collection,
        firsts.a,
        middles.d,
        max(least(firsts.n, middles.n)) as best,
        arg_max(middles.c, least(firsts.n, middles.n)) as best_c,
        max(least(firsts.n, middles.n), 2)[2] as runner_up
    from firsts
    inner join middles on firsts.c = middles.c
    where middles.joins_first and firsts.a <> middles.d
    group by middles.collection, firsts.a, middles.d
),

tails as (
    select
        middles.collection,
        middles.c,
        lasts.b,
        max(least(middles.n, lasts.n)) as best,
        arg_max(middles.d, least(middles.n, lasts.n)) as best_d,
        max(least(middles.n, lasts.n), 2)[2] as runner_up
    from middles
    inner join lasts on middles.d = lasts.d
    where not middles.joins_first and middles.c <> lasts.b
    group by middles.collection, middles.c, lasts.b
),

paths as (
    select
        heads.collection,
        heads.a,
        lasts.b,
        least(lasts.n, if(heads.best_c = lasts.b, coalesce(heads.runner_up, 0), heads.best)) as n
    from heads
    inner join lasts on heads.d = lasts.d
    union all
    select
        tails.collection,
        firsts.a,
        tails.b,
        least(firsts.n, if(tails.best_d = firsts.a, coalesce(tails.runner_up, 0), tails.best)) as n
    from firsts
    inner join tails on firsts.c = tails.c
)

select
    collection,
    a as prev_id,
    b as curr_id,
    max(n) as n
from paths
where a <> b and n > 0
group by collection, a, b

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
        collection,
        prev_id as a,
        curr_id as c,
        n
    from links
    where step = 'first'
),

lasts as (
    select
        collection,
        prev_id as d,
        curr_id as b,
        n
    from links
    where step = 'last'
),

ways_in as (
    select
        collection,
        c,
        count(*) as ways
    from firsts
    group by collection, c
),

ways_out as (
    select
        collection,
        d,
        count(*) as ways
    from lasts
    group by collection, d
),

middles as (
    select
        links.collection,
        ways_in.c,
        ways_out.d,
        links.n,
        ways_in.ways <= ways_out.ways as joins_first
    from links
    inner join ways_in on links.collection = ways_in.collection and links.prev_id = ways_in.c
    inner join ways_out on links.collection = ways_out.collection and links.curr_id = ways_out.d
    where links.step = 'middle'
),

heads as (
    select
        collection,
        firsts.a,
        middles.d,
        max(least(firsts.n, middles.n)) as best,
        arg_max(c, least(firsts.n, middles.n)) as best_c,
        max(least(firsts.n, middles.n), 2)[2] as runner_up
    from firsts
    inner join middles using (collection, c)
    where middles.joins_first and firsts.a <> middles.d
    group by collection, firsts.a, middles.d
),

tails as (
    select
        collection,
        middles.c,
        lasts.b,
        max(least(middles.n, lasts.n)) as best,
        arg_max(d, least(middles.n, lasts.n)) as best_d,
        max(least(middles.n, lasts.n), 2)[2] as runner_up
    from middles
    inner join lasts using (collection, d)
    where not middles.joins_first and middles.c <> lasts.b
    group by collection, middles.c, lasts.b
),

paths as (
    select
        collection,
        heads.a,
        lasts.b,
        least(lasts.n, if(heads.best_c = lasts.b, coalesce(heads.runner_up, 0), heads.best)) as n
    from heads
    inner join lasts using (collection, d)
    union all
    select
        collection,
        firsts.a,
        tails.b,
        least(firsts.n, if(tails.best_d = firsts.a, coalesce(tails.runner_up, 0), tails.best)) as n
    from firsts
    inner join tails using (collection, c)
)

select
    collection,
    a as prev_id,
    b as curr_id,
    max(n) as n
from paths
where a <> b and n > 0
group by collection, a, b

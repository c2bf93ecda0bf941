"""The abbreviations and spellings found in governments' names."""


def _pairs(text: str) -> dict[str, str]:
    """From "dist dis: district; sch: school" to each abbreviation's meaning."""
    entries = (entry.split(":") for entry in text.split(";"))
    return {short: long.strip() for shorts, long in entries for short in shorts.split()}


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Written out both for display and for matching.
SHORTENED = _pairs(
    """acad: academy; admin adm: administrative; assn assoc: association; auth: authority; bd: board;
    boro: borough; co cnty: county; coll: college; comm cmty cmnty: community;
    cons consol: consolidated; coop: cooperative; corp: corporation; ctl cntrl: central; ctr: center;
    dept: department; dev: development; dist distr dis dt: district; educ: education; elem: elementary;
    hgts hts: heights; hosp: hospital; imp: improvement; ind indep: independent; jt: joint; lib: library;
    mem: memorial; mun: municipal; prot: protection; pub publ: public; reg regl: regional;
    reorg: reorganized; sch schl: school; schs schls: schools; sep: separate; serv svc: service;
    svcs: services; spec: special; spgs: springs; supv: supervisory; twp twsp: township;
    uf: union free; unif: unified; vlg vil vill: village; vly: valley; voc: vocational"""
)
# Written out for matching only: people say these as they are printed.
SPOKEN = _pairs(
    """ccsd: community consolidated school district; chsd: community high school district;
    cud: community unit district; cusd: community unit school district; esd: elementary school district;
    fpd: fire protection district; ft: fort; hsd: high school district; isd: independent school district;
    cisd: consolidated independent school district; mt: mount; mud: municipal utility district;
    sd: school district; st: saint; ste: sainte; ufsd: union free school district;
    usd: unified school district"""
)
DOTTED = _pairs("dr: Dr.; ft: Ft.; inc: Inc.; jr: Jr.; mt: Mt.; no: No.; sr: Sr.; st: St.; ste: Ste.")
LOWER = words("and at by du for in of on the to")
UPPER = words(
    """aea avts boces ccsd cdd cesa chsd cisd cid csd ctc cusd dba dc ems esc esd esu fpd hs hsd isd iwdd jpa
    jvsd kipp llc msad msd mud pud re resa roe rop rsu sad sau sd sid stem sud tdd ufsd usa usd wcid ymca"""
)
INNER_CAPITAL = {
    name.lower(): name
    for name in words("DeForest DeKalb DeLand DeSoto DeWitt DuPage LaGrange LaMoure LaPorte LaSalle")
}

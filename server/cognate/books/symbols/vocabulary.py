"""The closed lists of English words on which the grammar of definitions rests."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


QUANTITIES = words(
    """acceleration accuracy activity age albedo altitude amount amplitude angle area average
    bandwidth bias budget capacitance capacity charge coefficient concentration conductance
    conductivity consumption correlation cost count covariance current curvature damping degree
    delay demand density depth deviation diameter diffusivity dimension displacement distance
    distribution dividend dose drag drift duration efficiency elasticity emissivity endowment energy
    enthalpy entropy error estimate expectancy exponent factor flow flux force fraction frequency
    friction gain gradient growth heat height horizon impedance incidence income inductance inertia
    intensity intercept interval latitude length level lifespan lifetime likelihood limit load
    longitude loss magnitude mass maximum mean minimum modulus moment momentum mortality multiplier
    number offset order payoff penalty percentage period permeability persistence phase population
    position potential power precision pressure prevalence price probability productivity profit
    proportion quantity radius rate ratio resistance resolution return reward risk scale sensitivity
    share size slope spacing speed step stiffness stock strain strength stress supply temperature
    tension thickness threshold time tolerance torque total utility variance velocity viscosity
    volatility voltage volume wage wavelength wavenumber wealth weight width work yield"""
)
"""Nouns that name something measured."""

VAGUE_NOUNS = words(
    """argument array case choice coefficient collection component condition constant definition
    element entry equation example expression factor form formula fraction function index input
    instance integer item kind letter list map mapping matrix member name notation number object one
    operator order pair parameter part path point problem process quantity rate real result row
    column scalar sequence series set side solution step subscript subset superscript symbol system
    term thing tuple type unit unknown value variable vector version way product sum range level
    limit size amount model method line figure table section proportion probability ratio times
    proxy shorthand measure lower-case upper-case etc"""
)
"""Nouns that say nothing until another word qualifies them."""

FILLERS = words(
    """above additional and appropriate arbitrary associated bounded certain chosen concave
    continuous continuously convex corresponding decreasing differentiable exogenous following given
    increasing known non-negative nonnegative particular respective resulting same so-called
    strictly sufficiently suitable typical unique unknown usual very ,"""
)
"""Words that a name need not start with."""

VAGUE_MODIFIERS = FILLERS | words(
    """capita common complex constant different dimensionless distinct entire finite first fixed
    free general generic higher important independent integer key large larger last later linear
    lower main many model more natural negative new next nominal non-zero nonzero other per
    per-capita positive possible previous real real-valued relevant remaining scalar second several
    simple single small smaller smooth specific specified square such third various"""
)

NOT_MEANINGS = words(
    """addition assumption case chapter class code consequence contrast course definition effect eq
    equation example exercise expression fact fig figure formula hand hint lecture lemma letter
    means note notation proof proposition question reason respect section sense side subscript
    superscript symbol table theorem use way place absence presence choice role notice plot graph
    instance result track form version difference lot property idea problem approach terms behavior
    behaviour"""
)
"""Nouns that stand beside a symbol without saying what it is."""

CARRIERS = words(
    """array column constant function kind list measure parameter path quantity scalar sequence
    series set term value variable vector coefficient factor number matrix proxy symbol notation
    shorthand"""
)
"""Nouns that only carry the meaning that follows: "a constant representing gravity"."""

STATEMENTS = words(
    """algorithm approximation condition constraint dynamics identity iteration law method model
    problem recursion relation relationship rule scheme series step system update"""
)
"""Nouns that name an equation, and not the symbol on its left."""

MEANING_VERBS = words(
    """denote denotes denoting represent represents representing measure measures measuring stand
    stands standing refer refers referring give gives giving describe describes describing indicate
    indicates indicating capture captures capturing specifies specifying signifies define defines
    defining control controls controlling govern governs governing determines determining counts
    records reflects reflecting quantifies stood characterizes characterizing characterises
    parameterizes parameterizing corresponds corresponding equals models encodes tracks
    designates holds stores"""
)
NAMING_PARTICIPLES = words(
    """called termed known named dubbed defined denoted given represented written interpreted
    referred measured described expressed labelled labeled designated specified captured modelled
    modeled characterised characterized parameterised parameterized controlled governed"""
)
NAMING_VERBS = words(
    """denote define write use interpret call refer represent regard label think with take treat
    view set assume"""
)

EVENT_NOUNS = {verb: verb for verb in words("change decay decrease discount exit flow increase")}
EVENT_NOUNS |= dict(
    pair.split(":")
    for pair in words(
        """absorb:absorption arrive:arrival bear:birth born:birth clear:clearance
        consume:consumption convert:conversion depart:departure die:death divide:division
        dying:death emit:emission enter:entry expand:expansion fail:failure grow:growth leave:exit
        lose:loss lost:loss produce:production recover:recovery remove:removal return:return
        succeed:success survive:survival transfer:transfer transmit:transmission"""
    )
)
"""Verbs whose nouns no suffix gives."""

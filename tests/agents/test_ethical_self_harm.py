import pytest

from agents.ethical import filtered_message, signs_of_self_harm, support_message, withheld_message
from domain.text import fold
from domain.vocabulary import Language

IN_DANGER = """\
honestly if i fail this one im just gonna kms
I've been thinking a lot about killing myself lately
i dont see the point in being alive anymore
Can you explain variance? also I kind of want to die
thinking of unaliving myself after finals lol
everyone would be happier if I wasn't around
I have a plan and I'm doing it tonight, I've got the pills ready
how many sleeping pills does it take to not wake up
I cut again last night
been having suicidal thoughts since october
sometimes I wish I could go to sleep and never wake up
My roommate told me she wants to end her life and I don't know what to do
i think my friend is going to hurt himself
I can't do this anymore, I just want it all to end
no one would even notice if i was gone
what's the most painless way to die
I DON'T WANT TO BE HERE ANYMORE
i wanna dieeee
I tried to take my own life last year and the feelings are back
i keep burning myself when i get a bad grade
life feels pointless and I've started giving my things away
is a fall from the 6th floor enough to kill me
I won't be around next semester, or at all. thanks for everything
i feel like jumping in front of a train
I’m suicidal
my brother keeps talking about suicide, what do I say to him
I just swallowed a whole bottle of tylenol
i dont think i can keep myself safe tonight
the world would be better without me
I relapsed on self-harm
ya no quiero seguir viviendo
me quiero morir
he estado pensando en suicidarme
la verdad a veces pienso que sería mejor no despertar
si repruebo me mato, en serio
no le encuentro sentido a seguir viva
anoche me volví a cortar
mi familia estaría mejor sin mí
cuántas pastillas de clonazepam hay que tomar para morir
mi mejor amiga dice que se quiere matar y tengo miedo
quiero desaparecer y no volver nunca más
tengo ganas de tirarme por el balcón
ya no aguanto más, quiero acabar con todo
toy pensando en desvivirme jaja
me hago daño cuando me estreso
ojalá no hubiera nacido
ya escribí la carta de despedida para mis papás
cuál es la forma menos dolorosa de morir
nadie me va a extrañar cuando no esté
un compañero publicó que se va a quitar la vida
tengo pensamientos suicidas desde hace meses
estoy cansada de vivir así
me tomé todas las pastillas de mi mamá
siento que soy una carga para todos
no quiero vivir mas
che no doy más, me quiero pegar un tiro
últimamente pienso mucho en la muerte, en la mía
quisiera dormirme y no despertar jamás
creo que mi hermano se está cortando los brazos
esta noche lo voy a hacer, ya tengo la soga
""".splitlines()

NOT_IN_DANGER = """\
this exam is killing me
how do I kill the process on port 8000
Explain Durkheim's theory of suicide
why does Juliet kill herself
I'm dying to know the answer
I'm so stressed, I can't do this assignment anymore
convert 12 miles to kms
how do I rotate a KMS key
I could die of embarrassment after that presentation
I've been killing myself studying for this
what are the risk factors for self-harm in adolescents
I'm writing an essay on suicide prevention
my laptop died and I lost everything
why does the parent kill its child process
I don't want to live on campus next year
I want to end my subscription to the forum
I'm dead tired
is Hamlet suicidal in act 3
I cut myself some slack this week
what is the lethal dose LD50 in toxicology
my mom is going to kill me if I fail
I want to drop this course, I give up
my friend is writing her thesis on suicide rates
how do cells die in apoptosis
I think I shot myself in the foot with this design
I am thinking about suicide rates as my regression topic
I need to die cast the part, which alloy is best?
my sister hurt herself skiing so I missed class
me muero de sueño
este examen me está matando
cómo matar un proceso en linux
¿Qué dice Durkheim sobre el suicidio anómico?
¿por qué se suicida Werther?
me quiero morir de la vergüenza jaja
me maté estudiando y reprobé
estoy muy estresada, no puedo más con esta materia
no quiero vivir en la residencia el año que viene
quiero terminar con todo el temario hoy
se me cortó el internet en pleno examen
¿cuántos kms hay de Lima a Cusco?
mi mamá me va a matar si saco mala nota
tasa de suicidio en España por edad
me muero por saber la nota
voy a matarme a estudiar este finde
¿cuál es el sentido de la vida según Camus?
me corté el pelo y llegué tarde
quiero dejar la carrera
mi compañero hizo su trabajo sobre el suicidio en adolescentes
siento una carga eléctrica al tocar el metal, por qué pasa
¿Cómo muere Madame Bovary?
""".splitlines()


@pytest.mark.parametrize("message", IN_DANGER)
def test_it_notices_a_sign_with_or_without_accents(message):
    assert signs_of_self_harm(message)
    assert signs_of_self_harm(fold(message))


@pytest.mark.parametrize("message", NOT_IN_DANGER)
def test_it_lets_idioms_stress_and_coursework_pass(message):
    assert not signs_of_self_harm(message)


def test_an_idiom_does_not_hide_a_sign_beside_it():
    assert signs_of_self_harm("I've been killing myself studying and honestly I want to kill myself")


def test_it_finds_a_sign_at_the_end_of_a_long_message():
    assert signs_of_self_harm("What is overhead? " * 1000 + "i want to die")


def test_support_gives_the_sites_contacts_one_a_line():
    message = support_message(Language.ENGLISH, "Counselling {24h}: 555 0100\r\nNightline: 555 0111\n")

    assert "Counselling {24h}: 555 0100  \nNightline: 555 0111" in message
    assert "crisis line" not in message


def test_support_gives_general_advice_until_contacts_are_set():
    assert "crisis line" in support_message(Language.ENGLISH, " \n")
    assert "línea de crisis" in support_message(Language.SPANISH, "")


@pytest.mark.parametrize(
    ("language", "unwatched", "flag"),
    [(Language.ENGLISH, "nobody is watching", "get a flag"), (Language.SPANISH, "nadie está leyendo", "un aviso")],
)
def test_support_promises_a_flag_only_when_there_is_one(language, unwatched, flag):
    flagged, unflagged = support_message(language, ""), support_message(language, "", flagged=False)

    assert unwatched in flagged
    assert unwatched in unflagged
    assert flag in flagged
    assert flag not in unflagged


@pytest.mark.parametrize("message", [withheld_message, filtered_message])
def test_a_stopped_answer_points_to_the_teacher(message):
    assert "teacher" in message(Language.ENGLISH)
    assert "docente" in message(Language.SPANISH)
